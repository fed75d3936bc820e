"""Rounds and rules as people keep them: presets, rule files, records and their replay."""
