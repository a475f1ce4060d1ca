"""Topics, their working, drawn problems, sheets and exams."""
