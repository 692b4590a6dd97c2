"""This package adapts Textual to a real terminal, on a link that may lag, garble and drop."""
