"""The fight viewer. Python works out every state, and the page's scripts only draw."""

from affray.viewer.page import viewer_page

__all__ = ["viewer_page"]
