"""Worker processes and background threads."""

import multiprocessing
import os
import signal
import threading
import time
import unittest
from unittest import mock

import blackjack as bj

# Workers are forked here because any other start method loads the whole program again in each of them.
needs_fork = unittest.skipUnless("fork" in multiprocessing.get_all_start_methods(), "it needs fork")


def process_id(_job):
    return os.getpid()


def ctrl_c_handler(_job):
    return signal.getsignal(signal.SIGINT)


def square_with_first_job_slowest(number):
    if number == 0:
        time.sleep(0.05)
    return number * number


class Workers(unittest.TestCase):
    def test_one_worker_or_one_job_needs_no_process(self):
        self.assertEqual(list(bj.in_parallel(process_id, [1, 2], workers=1)), [os.getpid()] * 2)
        self.assertEqual(list(bj.in_parallel(process_id, [1], workers=8)), [os.getpid()])

    def test_progress_through_a_part_is_its_share_of_the_whole(self):
        reported = []
        bj.progress_of_part(reported.append, done=2, parts=4)(0.5)
        self.assertEqual(reported, [0.625])

    def test_background_work_can_be_waited_for_and_never_holds_up_the_exit(self):
        may_finish = threading.Event()
        threads = []

        def work():
            may_finish.wait()
            threads.append(threading.current_thread())

        wait = bj.in_background(work)
        wait(0)
        self.assertEqual(threads, [])
        may_finish.set()
        wait(None)
        self.assertTrue(threads[0].daemon)


@needs_fork
class ForkedWorkers(unittest.TestCase):
    def setUp(self):
        start_method = multiprocessing.get_start_method(allow_none=True)
        multiprocessing.set_start_method("fork", force=True)
        self.addCleanup(multiprocessing.set_start_method, start_method, force=True)
        if threading.active_count() > 1:
            self.skipTest("another test has left a thread running, so nothing is forked")

    def test_jobs_are_shared_among_other_processes(self):
        process_ids = set(bj.in_parallel(process_id, range(6), workers=2))
        self.assertEqual(len(process_ids), 2)
        self.assertNotIn(os.getpid(), process_ids)

    def test_results_come_in_the_order_of_the_jobs(self):
        self.assertEqual(list(bj.in_parallel(square_with_first_job_slowest, range(5), 2)), [0, 1, 4, 9, 16])

    def test_a_workers_error_is_raised_in_its_turn(self):
        results = bj.in_parallel(int, ["1", "two", "3"], workers=2)
        self.assertEqual(next(results), 1)
        self.assertRaisesRegex(ValueError, "two", next, results)

    def test_a_worker_that_dies_is_reported(self):
        with self.assertRaisesRegex(bj.Refused, "worker process was ended"):
            list(bj.in_parallel(os._exit, [1, 1], workers=2))

    def test_stopping_during_a_long_job_ends_every_worker(self):
        children = set(multiprocessing.active_children())
        with self.assertRaises(bj.Cancelled), mock.patch.object(bj, "_WORKER_POLL_SECONDS", 0.02):
            list(bj.in_parallel(time.sleep, [600, 600], 2, meanwhile=mock.Mock(side_effect=bj.Cancelled)))
        self.assertEqual(set(multiprocessing.active_children()), children)

    def test_workers_ignore_ctrl_c_and_their_parent_still_takes_it(self):
        handler = signal.getsignal(signal.SIGINT)
        self.assertEqual(list(bj.in_parallel(ctrl_c_handler, [1, 2], workers=2)), [signal.SIG_IGN] * 2)
        self.assertIs(signal.getsignal(signal.SIGINT), handler)

    def test_nothing_is_forked_while_another_thread_runs(self):
        finished = threading.Event()
        wait = bj.in_background(finished.wait)
        self.addCleanup(wait, None)
        self.addCleanup(finished.set)
        self.assertEqual(list(bj.in_parallel(process_id, [1, 2], workers=2)), [os.getpid()] * 2)
