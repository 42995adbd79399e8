"""`affray web --export`: the workbench as a static site, with Affray running in the browser."""
