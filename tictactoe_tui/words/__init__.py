"""What the game says about a position, a move or a result, as plain sentences. Internal.

Every claim is read off the library's states, never from an engine.
"""
