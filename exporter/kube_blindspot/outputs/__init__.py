"""Internal: shows a report as metrics, JSON, a page, a table or alerts."""
