# Loading a page in the installed browser.
