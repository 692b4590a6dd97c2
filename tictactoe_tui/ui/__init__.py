"""The screens. Internal. Importing this package or `boards` does not import Textual."""
