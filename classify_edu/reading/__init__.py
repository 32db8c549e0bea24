"""Reading the spreadsheets that people bring."""
