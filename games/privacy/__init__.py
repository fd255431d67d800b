"""What the site keeps about people: the page that says so, their own copy, and robots.txt."""
