"""Answer sheets as pictures: where their boxes are, and what is written in them. It knows no keys or marks.

``layout`` and ``codes`` serve printing and always work. The rest needs the extra ``[scan]``; start at ``scanner``.
"""
