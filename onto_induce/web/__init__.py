"""The report, the review page and the published site, on one set of templates."""
