from lab.feature_docs import PAGE, page


def test_the_features_page_describes_the_shipped_model():
    assert PAGE.read_text("utf-8") == page()
