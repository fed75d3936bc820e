"""The table, played at a keyboard."""
