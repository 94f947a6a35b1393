"""One Streamlit page a file. Pages draw; they never compute or query."""
