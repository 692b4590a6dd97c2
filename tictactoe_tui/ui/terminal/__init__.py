"""What stands between Textual and a real terminal, on a link that may lag, garble and drop."""
