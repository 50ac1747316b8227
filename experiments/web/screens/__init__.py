"""One file for each screen: it reads a form, calls the workshop or a study, and fills a template."""
