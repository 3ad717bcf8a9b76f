version: v2
lint:
  use: [STANDARD, COMMENT_SERVICE, COMMENT_RPC, COMMENT_ENUM]
breaking:
  use: [FILE]
