"""One line of text being typed."""

LONGEST_LINE = 1024


class LineEditor:
    """Keys go by Quake's names, in lower case."""

    def __init__(self) -> None:
        self.text = ""
        self.cursor = 0

    def insert(self, text: str) -> None:
        """Type at the cursor."""
        text = text[: LONGEST_LINE - len(self.text)]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def replace(self, text: str) -> None:
        """Change the whole line, leaving the cursor at its end."""
        self.text, self.cursor = text, len(text)

    def press(self, key: str, *, by_word: bool = False) -> None:
        """Move or delete. Other keys do nothing."""
        left = self._word_start() if by_word else max(self.cursor - 1, 0)
        right = self._word_end() if by_word else min(self.cursor + 1, len(self.text))
        moves = {"leftarrow": left, "rightarrow": right, "home": 0, "end": len(self.text)}
        if key in moves:
            self.cursor = moves[key]
        elif key == "backspace":
            self.text, self.cursor = self.text[:left] + self.text[self.cursor :], left
        elif key == "del":
            self.text = self.text[: self.cursor] + self.text[right:]

    def _word_start(self) -> int:
        return self.text[: self.cursor].rstrip().rfind(" ") + 1

    def _word_end(self) -> int:
        rest = self.text[self.cursor :].lstrip()
        return len(self.text) - len(rest) + len(rest.partition(" ")[0])
