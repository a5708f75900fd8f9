"""StyleStudio: imitate writing styles and measure the result."""
