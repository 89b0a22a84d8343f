"""The lobby, the account, and moving between pages."""
