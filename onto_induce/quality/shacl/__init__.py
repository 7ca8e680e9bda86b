"""Two ways to run SHACL: set-wise for the shapes that we ship, and through pySHACL for anyone else's."""
