"""Arguments, progress and printing. Each command is a thin call of a public function."""
