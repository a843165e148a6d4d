"""GNU Backgammon as a judge, and the turns that it is given to judge."""
