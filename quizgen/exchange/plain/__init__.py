"""Plain files and tables, whatever they hold."""
