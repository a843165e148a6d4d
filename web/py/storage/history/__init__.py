"""Storage that only the history needs. The folder's name puts it in that bundle."""
