"""The process that owns shared tables, and its SSH door. It imports no Textual. Internal."""
