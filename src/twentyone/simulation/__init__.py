"""Dealing either game from real shoes, many millions of times: the runner, the shuffle and the statistics."""
