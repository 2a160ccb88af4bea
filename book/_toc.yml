format: jb-book
root: book/index
defaults:
  titlesonly: false
parts:
  - caption: Chapters
    chapters:
      - glob: notebooks/*
  - caption: Appendices
    chapters:
      - file: book/setup
      - file: book/notation
      - file: book/papers
      - file: book/teaching
      - file: book/classes
      - file: book/command
      - file: book/library
      - file: book/speed
      - file: book/credits
      - file: book/references
  - caption: Solutions
    chapters:
      - glob: notebooks/solutions/*
