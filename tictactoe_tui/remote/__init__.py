"""The client's side of play between terminals: the protocol, the link and its table. Internal."""
