"""The boards as widgets, and the panels that stand beside them."""
