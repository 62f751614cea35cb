recipe: default.v1
assistant_id: bench
language: en
# The bot has no pipeline of its own, so whatever it understands comes from niyet.
pipeline: []
policies:
  - name: RulePolicy
