"""`lessons grade`: find whose work is whose, check it again, and report."""
