"""The safeguarding screen: finds where a writer tells of danger to themselves or to others."""
