using System;
using System.Threading;

namespace Inroad
{
    /// <summary>One call's use of a planner. The lock keeps its token from cancelling another thread's call.</summary>
    internal readonly struct Turn : IDisposable
    {
        private readonly PlannerHandle _planner;
        private readonly CancellationToken _token;
        private readonly CancellationTokenRegistration _registration;

        internal Turn(PlannerHandle planner, CancellationToken token)
        {
            token.ThrowIfCancellationRequested();
            (_planner, _token) = (planner, token);
            Monitor.Enter(planner);
            try
            {
                _registration = token.Register(static handle => Native.inroad_planner_set_cancelled((PlannerHandle)handle, true), planner);
            }
            catch
            {
                Monitor.Exit(planner);
                throw;
            }
        }

        /// <summary>The call's result, unless the call was cancelled.</summary>
        internal T Finish<T>(T result)
        {
            _token.ThrowIfCancellationRequested();
            return result;
        }

        public void Dispose()
        {
            // This waits for a callback that has begun, so none can set the flag after it is cleared.
            _registration.Dispose();
            try
            {
                if (_token.IsCancellationRequested)
                {
                    Native.inroad_planner_set_cancelled(_planner, false);
                }
            }
            finally
            {
                Monitor.Exit(_planner);
            }
        }
    }
}
