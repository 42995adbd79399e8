"""The fight viewer. Python works out every state, and the page's scripts only draw."""
