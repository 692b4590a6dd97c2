"""The Textual app. Internal. `drawing` and what `terminal` detects import no Textual."""
