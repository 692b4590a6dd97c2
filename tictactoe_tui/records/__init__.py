"""This internal package reads and writes records, and reads other programs' notations."""
