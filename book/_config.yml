title: OTICA
author: The OTICA developers
copyright: "2027. Text CC BY 4.0, code MIT"

execute:
  execute_notebooks: force # A cache would not notice changes to the library.
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath, deflist]

repository:
  path_to_book: ""

sphinx:
  recursive_update: true
  extra_extensions:
    [sphinx-mathjax-offline, sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx.ext.viewcode]
  local_extensions:
    otica_book: .
  config:
    include_patterns: ["book/*.md", "notebooks/*.ipynb", "notebooks/solutions/*.ipynb"]
    html_static_path: [book/_static]
    html_css_files: [otica.css]
    html_context:
      default_mode: auto
    html_title: OTICA
    html_theme_options:
      navbar_persistent: [] # Its second search button breaks the menu on phones.
      use_fullscreen_button: false
    myst_heading_anchors: 3
    myst_heading_slug_func: otica_book.jupyter_anchor
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    nb_code_prompt_show: "Show the code"
    nb_code_prompt_hide: "Hide the code"
    default_role: literal
    autodoc_typehints: none
    napoleon_use_ivar: true
    napoleon_use_rtype: false
