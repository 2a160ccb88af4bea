// Asks the worker for one verdict at a time. It is started on first use, and again after a stop.
export class Python {
  constructor(address) {
    this.address = address;
  }

  // `tell` hears of what is printed, and of the moment at which the student's code starts.
  check(answers, tell) {
    if (this.finish) this.stop();
    this.worker ??= new Worker(this.address, { type: "module" });
    return new Promise((resolve) => {
      this.finish = (verdict) => {
        this.finish = undefined;
        resolve(verdict);
      };
      const fail = (reason) => this.stop(`Python could not run (${reason}). Check again to retry.`);
      this.worker.onerror = () => fail("it did not load");
      this.worker.onmessage = ({ data }) => {
        if (data.verdict) this.finish(data.verdict);
        else if (data.failure) fail(data.failure);
        else tell(data);
      };
      this.worker.postMessage(answers);
    });
  }

  stop(message = "If it would never have ended, look at the condition of each loop.") {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish?.({ status: "stopped", message });
  }
}
