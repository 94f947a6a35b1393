"""Ends a teacher's sign-in."""

from ui import access, markup

access.teacher()
markup.heading("Sign out", "Always sign out on a computer that students use.")
markup.show("sign_out")
