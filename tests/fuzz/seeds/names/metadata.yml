submission_7:
  :submitters:
  - :name: Al
    :sid: '1'
  - :name: Bo
    :email: bo@example.invalid
