title: OTICA
author: The OTICA developers
copyright: "2027. Text CC BY 4.0, code MIT"

execute:
  execute_notebooks: force # A cache would not notice changes to the library.
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath, deflist]

html:
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    otica_book: .
  config:
    # This replaces Jupyter Book's own list, most of which serves its theme.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx.ext.viewcode
      - otica_book
    include_patterns: ["book/*.md", "notebooks/*.ipynb", "notebooks/solutions/*.ipynb"]
    html_theme: otica
    html_theme_options: {}
    html_title: OTICA
    html_math_renderer: mathml
    html_use_index: false
    html_domain_indices: false
    myst_heading_anchors: 4
    myst_heading_slug_func: otica_book.jupyter_anchor
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    default_role: literal
    autodoc_typehints: none
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    toc_object_entries: false
