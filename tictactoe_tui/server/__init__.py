"""The server of a hosted game or a club, and its SSH plumbing. It imports no Textual. Internal."""
