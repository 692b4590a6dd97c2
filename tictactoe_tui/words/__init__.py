"""This internal package describes a position, a move or a result in plain sentences.

Every claim is read off the library's states, never from an engine.
"""
