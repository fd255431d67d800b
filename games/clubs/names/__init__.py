"""Children's names, and the lists in which they come. Nothing here touches the database."""
