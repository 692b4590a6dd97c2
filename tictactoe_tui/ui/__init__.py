"""The screens. Internal. `boards` and what `terminal` detects import no Textual."""
