"""Arabic essays: relevance and corrections, but no trait scores, for lack of rated essays."""
