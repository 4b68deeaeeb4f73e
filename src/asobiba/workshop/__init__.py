"""What a designer keeps in the Lab: designs, versions, runs and saved games. Knows no HTTP.

All of it is in the database before a method returns. The methods wait for the disk, so they are
for threads, and not for the loop.
"""
