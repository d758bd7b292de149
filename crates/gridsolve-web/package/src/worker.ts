// The worker that does the package's calls.

import { check, generate, solve, survey } from "../../generated/kit.js";
import type { Request } from "./messages.ts";
import { serve } from "./serve.ts";
import { bytesOf } from "./values.ts";

serve((request: Request): string => {
  const { puzzle, options } = request;
  switch (request.job) {
    case "solve":
      return solve(puzzle, options, bytesOf(request.data), request.isValue);
    case "check":
      return check(puzzle, options, bytesOf(request.data), request.isValue, request.result);
    case "generate":
      return generate(puzzle, options);
    case "survey":
      return survey(puzzle, options);
  }
});
