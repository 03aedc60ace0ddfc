"""The marking screen: one question at a time, in a browser, saved to the marking sheet."""
