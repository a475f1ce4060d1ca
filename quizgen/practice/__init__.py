"""The tutor: the quiz, the mock exam, what to practise next, and the history it goes by."""
