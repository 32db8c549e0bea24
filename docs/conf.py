"""Sphinx settings."""

import os
import sys
from pathlib import Path

from jupyter_client import KernelManager

import classify_edu

sys.path.insert(0, str(Path(__file__).parent / "_ext"))
os.environ["TQDM_DISABLE"] = "1"
# The kernel that runs the MyST pages warns unless its connection is encrypted.
KernelManager.transport_encryption.default_value = "auto"

project = html_title = "classify_edu"
release = classify_edu.__version__
copyright = "2027, the classify_edu contributors"

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "myst_nb",
    "numpydoc",
    "sphinx_copybutton",
    "sphinx_design",
    "sphinx_gallery.gen_gallery",
    "sphinx-mathjax-offline",
    "coursekit.extension",
]
# myst-nb would build the gallery's notebooks in place of its pages.
exclude_patterns = ["_build", "**.ipynb"]
templates_path = ["_templates"]

autodoc_typehints = "none"
numpydoc_show_class_members = False
myst_enable_extensions = ["attrs_inline", "colon_fence", "deflist", "dollarmath"]
myst_heading_anchors = 3
nb_execution_raise_on_error = True
nb_output_stderr = "error"

sphinx_gallery_conf = {
    "examples_dirs": "../gallery",
    "gallery_dirs": "course",
    "filename_pattern": r"\.py$",
    "subsection_order": "coursekit.gallery.section_order",
    "within_subsection_order": "FileNameSortKey",
    "image_scrapers": ("coursekit.gallery.scrape_figures",),
    "default_thumb_file": str(Path(__file__).parent / "_static" / "boundary.png"),
    "image_srcset": ["2x"],
    "reset_modules": ("matplotlib", "coursekit.gallery.fail_on_warnings"),
    "reset_modules_order": "both",
    "capture_repr": ("_repr_html_",),
    # A cell that ends in model.fit(...) should not draw the estimator's diagram.
    "ignore_repr_types": r"matplotlib|sklearn|Perceptron",
    "doc_module": ("classify_edu",),
    "backreferences_dir": "reference/generated",
    "abort_on_example_error": True,
    "download_all_examples": False,
    "remove_config_comments": True,
    "show_signature": False,
    "min_reported_time": sys.maxsize,
    # That page loads a script from the web.
    "write_computation_times": False,
}

html_theme = "pydata_sphinx_theme"
html_static_path = ["_static"]
html_css_files = ["course.css"]
html_context = {"default_mode": "auto"}
html_show_sourcelink = False
# Summaries are fetched, which a browser forbids when the site is opened as files.
html_show_search_summary = False
html_copy_source = False
html_theme_options = {
    "header_links_before_dropdown": 7,
    "navbar_align": "left",
    "secondary_sidebar_items": ["page-toc"],
    "footer_start": ["copyright"],
    "footer_end": [],
}
copybutton_exclude = ".linenos, .gp, .go"
copybutton_selector = "div:not(.sphx-glr-script-out) > div.highlight > pre"
