"""The house rules that ship with Affray, one file and one entry point each."""
