/** A model's output: `probabilities[k][row]` is the probability of `classes[k]`. */
export interface ClassProbabilities {
  classes: string[];
  probabilities: Float64Array[];
}
