"""Running the examples of a manual."""

import shlex


def run_examples(blocks, cli):
    """`blocks` are a page's (language, text), in order."""
    names = {}
    for language, text in blocks:
        if language == "python":
            exec(text, names)
        else:
            for line in text.replace("\\\n", "").splitlines():
                if line.startswith("fadekit "):
                    cli(*shlex.split(line, comments=True)[1:])
