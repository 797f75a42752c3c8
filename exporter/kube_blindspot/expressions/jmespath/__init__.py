"""JMESPath, with the functions and the `{{ variables }}` that Kyverno adds to it."""
