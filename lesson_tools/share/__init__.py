"""Share a game as a link. docs/site.md says what a link holds, and what it may do.

In a lesson, `history` notes what each cell ran and read. `button` has `program` choose the cells,
`files` the files, and `link` turn those into an address. `page/` opens the address, and runs
`player` in a sandbox. `pages` puts that page in the site.
"""
